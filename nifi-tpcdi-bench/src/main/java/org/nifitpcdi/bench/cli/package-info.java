@NullMarked
package org.nifitpcdi.bench.cli;

import org.jspecify.annotations.NullMarked;
