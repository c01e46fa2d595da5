project('conceptree', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2',
                    'pkgconfig.relocatable=true'])

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  # Descriptors leave their optional fields out, and fused multiply-add would make models differ
  # between processors.
  '-Wno-missing-field-initializers', '-ffp-contract=off', '-fno-math-errno',
  '-fno-trapping-math',
  '-Werror=implicit-function-declaration', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla',
  language: 'c')
# Words are written field by field. Moving two fields at once then stalls the processor.
add_project_arguments(cc.get_supported_arguments('-fno-tree-slp-vectorize'), language: 'c')
# Binding symbols at load keeps that cost out of the first fit.
add_project_link_arguments('-Wl,-z,now', '-Wl,-z,relro', language: 'c')

python = find_program('/usr/bin/python3', 'python3')
math = cc.find_library('m')
utf8proc = dependency('libutf8proc')
core_dependencies = [
  math, utf8proc, dependency('dl'), dependency('threads'), dependency('inih'), dependency('jansson'),
  cc.find_library('csv', has_headers: 'csv.h'),
  dependency('libxxhash').partial_dependency(compile_args: true),
]
public_headers = include_directories('include')
core_headers = [public_headers, include_directories('core')]
# A wheel holds everything in the package's folder. It cannot hold links, so there the library's
# name has no version.
wheel = get_option('wheel')
package_python = import('python').find_installation(wheel ? '' : python.full_path(),
  modules: ['cffi'], pure: false, required: wheel)
if wheel
  home_dir = package_python.get_install_dir() / 'conceptree'
  library_place = {'install_dir': home_dir}
  command_place = {'install_dir': home_dir, 'install_rpath': '$ORIGIN'}
else
  home_dir = get_option('libdir') / 'conceptree'
  library_place = {'version': meson.project_version()}
  command_place = {'install_rpath': '$ORIGIN/..' / get_option('libdir')}
endif
doc_dir = get_option('datadir') / 'doc' / 'conceptree'

subdir('core')
library = shared_library('conceptree', core_sources,
  c_args: '-DCTL_VERSION="@0@"'.format(meson.project_version()),
  include_directories: core_headers,
  dependencies: core_dependencies,
  gnu_symbol_visibility: 'hidden',
  install: true,
  kwargs: library_place)
ctl = executable('ctl', cli_sources,
  include_directories: core_headers,
  link_with: library,
  install: true,
  kwargs: command_place)
subdir('plugins')
subdir('config')
if package_python.found()
  subdir('python/conceptree')
endif
if wheel
  subdir_done()
endif

subdir('docs')
subdir('examples')

install_subdir('include/conceptree', install_dir: get_option('includedir'))
# A plugin needs only --cflags.
import('pkgconfig').generate(
  name: 'conceptree',
  description: 'Learns short, readable rules from labelled strings',
  libraries: '-L${libdir} -lconceptree',
  variables: ['plugindir=${libdir}/conceptree/plugins', 'configdir=${libdir}/conceptree/config'])
install_data('core/cli/completion.bash', rename: 'ctl',
  install_dir: get_option('datadir') / 'bash-completion' / 'completions')

subdir('tests/fuzz')
if not get_option('tests').disabled()
  subdir('tests')
endif
