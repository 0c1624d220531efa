/** Finding files. */
@NullMarked
package org.nifitpcdi.file;

import org.jspecify.annotations.NullMarked;
