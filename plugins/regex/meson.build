plugin_specs += {'regex': {'sources': files('python.c', 'regex.c'), 'dependencies': dependency('libpcre2-8')}}
