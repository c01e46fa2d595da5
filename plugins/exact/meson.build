plugin_specs += {'exact': {
  'sources': files('exact.c', 'kernel.c', 'node.c', 'search.c', 'simplex.c') + order_cover,
  'dependencies': math,
}}
