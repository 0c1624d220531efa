/** Configures, starts and calls a NiFi. */
@NullMarked
package org.nifitpcdi.sandbox.nifi;

import org.jspecify.annotations.NullMarked;
