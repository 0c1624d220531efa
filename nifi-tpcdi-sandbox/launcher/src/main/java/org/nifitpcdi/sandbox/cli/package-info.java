/** The commands of {@code ./run}, and what they print. */
@NullMarked
package org.nifitpcdi.sandbox.cli;

import org.jspecify.annotations.NullMarked;
