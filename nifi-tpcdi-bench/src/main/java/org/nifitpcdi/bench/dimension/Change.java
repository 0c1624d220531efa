package org.nifitpcdi.bench.dimension;

import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A change record of a customer.
 *
 * @param values one per {@link Customers#COLUMNS}; null keeps the previous value
 */
public record Change(Object key, LocalDateTime time, List<@Nullable Object> values) {}
