/* Makes node types from a [predicate NAME] section, through a plugin's factory. It is in this stage
 * because a setting may be a model. */
#pragma once

#include "host/plugin.h"
#include "host/settings.h"
#include "model/store.h"

/* Gives one reference, to be dropped with origin_release, after a failure too. */
ctl_status declare(const loader *loader, plugin *plugin, const section *section, origin **made);
