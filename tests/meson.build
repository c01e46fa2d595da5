cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif
test_env = {
  'CONCEPTREE_HOME': meson.project_build_root(),
  'CONCEPTREE_SOURCE': meson.project_source_root(),
  'CONCEPTREE_SANITIZE': get_option('b_sanitize'),
  'PYTHONDONTWRITEBYTECODE': '1',
}

# Unit tests link the library's objects, to reach what it does not export.
support = static_library('support', 'unit/support.c',
  objects: library.extract_all_objects(recursive: false),
  include_directories: core_headers,
  dependencies: [core_dependencies, cmocka],
  build_by_default: false)
foreach name : ['api', 'base', 'exact', 'format', 'notation', 'search']
  unit = executable('test_' + name, 'unit/test_' + name + '.c',
    c_args: '-DMIP_BUILT=@0@'.format(cbc.found().to_int()),
    include_directories: core_headers,
    link_with: support,
    dependencies: [core_dependencies, cmocka],
    build_by_default: false)
  test(name, unit, env: test_env, depends: [plugins, configs], suite: 'unit', timeout: 600)
endforeach

no_memory = executable('test_no_memory', 'unit/test_no_memory.c', 'unit/allocator.c',
  c_args: '-DSANITIZED=@0@'.format((get_option('b_sanitize') != 'none').to_int()),
  include_directories: core_headers,
  link_with: support,
  link_args: '-Wl,--wrap=arena_grow',
  dependencies: [core_dependencies, cmocka],
  build_by_default: false)
# Scribbling on every block, as meson has the C library do, would double this test's time.
test('no_memory', no_memory, env: test_env + {'MALLOC_PERTURB_': '0'}, depends: [plugins, configs],
  suite: 'unit', timeout: 600)

test('command', python,
  args: ['-m', 'pytest', '-q', '-rs', '-p', 'no:cacheprovider', meson.current_source_dir() / 'cli'],
  env: test_env, depends: [ctl, plugins, configs], suite: 'cli', timeout: 900, priority: 1)

# Python itself is not built with the sanitizers, so it cannot load a library that is.
if package_python.found() and get_option('b_sanitize') == 'none'
  test('python', python,
    args: ['-m', 'pytest', '-q', '-p', 'no:cacheprovider', meson.current_source_dir() / 'python'],
    env: test_env, depends: [ctl, plugins, configs, package], suite: 'python', timeout: 600)
endif

executable('fit_time', 'bench/fit_time.c',
  include_directories: public_headers, link_with: library, build_by_default: false)
