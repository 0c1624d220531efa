/** Typed access to record fields, and exact conversions. Depends on no other package of this project. */
@NullMarked
package org.nifitpcdi.record;

import org.jspecify.annotations.NullMarked;
