/** Document metadata for the vault flow, and days of changes to it. */
@NullMarked
package org.nifitpcdi.sample.vault;

import org.jspecify.annotations.NullMarked;
