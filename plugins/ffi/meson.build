plugin_specs += {'ffi': {
  'sources': files('factory.c', 'binding.c', 'signature.c'),
  'dependencies': [dependency('libffi'), dependency('dl'), utf8proc],
}}
