cbc = dependency('cbc', required: get_option('mip'), include_type: 'system')
if cbc.found()
  plugin_specs += {'mip': {
    'sources': files('mip.c') + order_cover,
    'dependencies': [cbc, math, dependency('threads')],
  }}
endif
