plugin_specs += {'text': {
  'sources': files('classes.c', 'describe.c', 'list.c', 'match.c', 'text.c'),
  'dependencies': utf8proc,
}}
