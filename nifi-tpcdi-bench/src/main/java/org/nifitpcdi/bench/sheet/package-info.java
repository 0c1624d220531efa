@NullMarked
package org.nifitpcdi.bench.sheet;

import org.jspecify.annotations.NullMarked;
