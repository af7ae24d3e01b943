// What a site that anyone may read must not tell about the computers that did the measuring.
#pragma once

#include "lab/server/catalog.h"
#include "lab/server/json.h"

namespace dexlab::server {

/// Empties the messages of failures, and cuts local paths in names down to their last part.
void hide_output_and_paths(Json& file);

/// Takes host names out of the machines' details, and renames a machine that is named after one.
void hide_hosts(const history::Store& store, const Catalog& catalog, Json& index);

}  // namespace dexlab::server
