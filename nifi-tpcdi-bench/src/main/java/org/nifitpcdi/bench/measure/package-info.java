@NullMarked
package org.nifitpcdi.bench.measure;

import org.jspecify.annotations.NullMarked;
