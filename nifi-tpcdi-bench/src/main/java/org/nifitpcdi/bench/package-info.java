@NullMarked
package org.nifitpcdi.bench;

import org.jspecify.annotations.NullMarked;
