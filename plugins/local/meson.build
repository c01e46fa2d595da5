plugin_specs += {'local': {
  'sources': files('local.c', 'matrix.c', 'polish.c', 'search.c') + order_cover,
  'dependencies': [math, declare_dependency(include_directories: core_headers)],
}}
