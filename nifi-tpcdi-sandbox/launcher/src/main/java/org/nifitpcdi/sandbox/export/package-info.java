/** Writes flows from the canvas back to their files. */
@NullMarked
package org.nifitpcdi.sandbox.export;

import org.jspecify.annotations.NullMarked;
