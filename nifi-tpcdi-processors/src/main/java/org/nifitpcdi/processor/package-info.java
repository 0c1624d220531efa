/** What the database processors share: properties, replay-safe loading, and the routing of outcomes. */
@NullMarked
package org.nifitpcdi.processor;

import org.jspecify.annotations.NullMarked;
