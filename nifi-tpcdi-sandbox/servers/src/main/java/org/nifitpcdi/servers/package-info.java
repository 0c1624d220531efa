/** Starts real servers, and keeps them from outliving the JVM that started them. */
@NullMarked
package org.nifitpcdi.servers;

import org.jspecify.annotations.NullMarked;
