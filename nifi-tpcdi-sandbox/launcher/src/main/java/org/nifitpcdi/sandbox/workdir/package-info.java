/** The folder that holds a sandbox's files. */
@NullMarked
package org.nifitpcdi.sandbox.workdir;

import org.jspecify.annotations.NullMarked;
