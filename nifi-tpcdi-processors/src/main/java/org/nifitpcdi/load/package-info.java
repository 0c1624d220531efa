/** Bulk loading into one table. */
@NullMarked
package org.nifitpcdi.load;

import org.jspecify.annotations.NullMarked;
