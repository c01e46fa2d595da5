plugin_specs += {'mdl': {
  'sources': files('evidence.c', 'grow.c', 'list.c', 'mdl.c', 'prices.c', 'refine.c', 'routes.c',
                   'settle.c'),
  'dependencies': [math, declare_dependency(include_directories: core_headers)],
}}
