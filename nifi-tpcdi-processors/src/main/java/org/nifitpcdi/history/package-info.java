/** What the loaders that keep history share: the order of changes, and the log by which a late one finds its place. */
@NullMarked
package org.nifitpcdi.history;

import org.jspecify.annotations.NullMarked;
