/** Keeps servers from outliving the command that started them. */
@NullMarked
package org.nifitpcdi.sandbox.process;

import org.jspecify.annotations.NullMarked;
