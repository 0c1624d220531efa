@NullMarked
package org.nifitpcdi.bench.tpcdi;

import org.jspecify.annotations.NullMarked;
