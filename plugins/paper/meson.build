plugin_specs += {'paper': {'sources': files('paper.c', 'describe.c', 'forms.c') + template}}
