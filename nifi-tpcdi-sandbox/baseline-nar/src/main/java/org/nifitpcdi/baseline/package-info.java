@NullMarked
package org.nifitpcdi.baseline;

import org.jspecify.annotations.NullMarked;
