/** Flow definitions, and their groups and parameters in NiFi. */
@NullMarked
package org.nifitpcdi.sandbox.flow;

import org.jspecify.annotations.NullMarked;
