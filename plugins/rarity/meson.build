plugin_specs += {'rarity': {'sources': files('rarity.c') + greedy_cover}}
