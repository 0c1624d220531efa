/** Dialects, table metadata, bulk channels, and what a failed transaction means. */
@NullMarked
package org.nifitpcdi.database;

import org.jspecify.annotations.NullMarked;
