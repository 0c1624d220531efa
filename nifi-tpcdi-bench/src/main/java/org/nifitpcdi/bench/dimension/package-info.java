@NullMarked
package org.nifitpcdi.bench.dimension;

import org.jspecify.annotations.NullMarked;
