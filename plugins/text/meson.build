plugin_specs += {'text': {
  'sources': files('classes.c', 'describe.c', 'forms.c', 'list.c', 'match.c', 'screen.c', 'text.c') + template,
  'dependencies': utf8proc,
}}
