plugin_specs += {'regex': {'sources': files('regex.c'), 'dependencies': dependency('libpcre2-8')}}
