plugin_specs += {'text': {
  'sources': files('classes.c', 'describe.c', 'forms.c', 'list.c', 'match.c', 'text.c') + template,
  'dependencies': utf8proc,
}}
