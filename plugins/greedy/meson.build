plugin_specs += {'greedy': {'sources': files('greedy.c') + greedy_cover}}
