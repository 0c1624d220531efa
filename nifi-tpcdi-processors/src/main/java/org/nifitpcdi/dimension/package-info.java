/** Type 2 dimensions: loading them and looking facts up in them. */
@NullMarked
package org.nifitpcdi.dimension;

import org.jspecify.annotations.NullMarked;
