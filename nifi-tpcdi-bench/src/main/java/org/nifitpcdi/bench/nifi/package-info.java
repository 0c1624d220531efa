@NullMarked
package org.nifitpcdi.bench.nifi;

import org.jspecify.annotations.NullMarked;
