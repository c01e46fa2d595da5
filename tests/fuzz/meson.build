# Without the option `fuzz` the targets can only be compiled, which is all that the linters need.
fuzz_support = static_library('fuzz_support', 'fuzz.c', 'use_model.c',
  objects: library.extract_all_objects(recursive: false),
  include_directories: core_headers,
  dependencies: core_dependencies,
  build_by_default: false)
fuzzers = []
foreach name : ['config', 'examples', 'json', 'notation', 'set_cover', 'signature']
  fuzzers += build_target('fuzz_' + name, name + '.c',
    name == 'signature' ? files('../../plugins/ffi/signature.c') : [],
    target_type: get_option('fuzz') ? 'executable' : 'static_library',
    include_directories: [core_headers, include_directories('../../plugins')],
    link_with: fuzz_support,
    link_args: '-fsanitize=fuzzer',
    dependencies: core_dependencies,
    build_by_default: false)
endforeach
alias_target('fuzzers', fuzzers, plugins, configs)
