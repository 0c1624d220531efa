@NullMarked
package org.nifitpcdi.bench.database;

import org.jspecify.annotations.NullMarked;
