plugin_specs += {'concept': {'sources': files('concept.c')}}
