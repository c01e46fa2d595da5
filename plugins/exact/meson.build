plugin_specs += {'exact': {
  'sources': files('exact.c', 'kernel.c', 'node.c', 'search.c', 'simplex.c',
                   '../common/order_cover.c') + greedy_cover,
  'dependencies': math,
}}
