/** Record readers for delimited text, fixed-width text and XML change documents. */
@NullMarked
package org.nifitpcdi.format;

import org.jspecify.annotations.NullMarked;
