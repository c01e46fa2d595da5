plugin_specs += {'local': {
  'sources': files('local.c', 'matrix.c', 'polish.c', 'search.c') + greedy_cover,
  'dependencies': [math, declare_dependency(include_directories: core_headers)],
}}
