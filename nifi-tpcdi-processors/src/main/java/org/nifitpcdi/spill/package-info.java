/** Sorts more values than the heap holds. Depends on no other package of this project. */
@NullMarked
package org.nifitpcdi.spill;

import org.jspecify.annotations.NullMarked;
