package org.nifitpcdi.processor;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.PropertyValue;
import org.apache.nifi.controller.ControllerService;
import org.apache.nifi.dbcp.DBCPService;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.exception.ProcessException;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.record.RecordField;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.Load;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.database.SqlFailures;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Numbers;

/** A processor's property values for one FlowFile. */
public final class Settings {
    private final ProcessContext context;
    private final Map<String, String> attributes;

    public Settings(ProcessContext context, Map<String, String> attributes) {
        this.context = context;
        this.attributes = attributes;
    }

    /** The value, or null if the property is unset or comes out blank. */
    public @Nullable String optional(PropertyDescriptor property) {
        String value = evaluate(property);
        return value == null || value.isBlank() ? null : value;
    }

    /** The value even if it is blank, or null if the property is unset. */
    public @Nullable String verbatim(PropertyDescriptor property) {
        return evaluate(property);
    }

    public String required(PropertyDescriptor property) {
        String value = optional(property);
        if (value == null) {
            throw new SetupException("Property [" + property.getName() + "] is empty for this FlowFile");
        }
        return value;
    }

    /** Whether a property with fixed values has this one. */
    public boolean is(PropertyDescriptor property, String value) {
        return value.equals(optional(property));
    }

    /** The dynamic properties, by name. */
    public Map<String, String> dynamic() {
        Map<String, String> values = new TreeMap<>();
        for (PropertyDescriptor property : context.getProperties().keySet()) {
            if (property.isDynamic()) {
                values.put(property.getName(), Objects.requireNonNullElse(evaluate(property), ""));
            }
        }
        return values;
    }

    /** The values that attributes can change, by name. */
    public Map<String, String> varying() {
        Map<String, String> values = new HashMap<>();
        context.getProperties().forEach((property, text) -> {
            if (text != null && text.contains("${")) {
                values.put(property.getName(), Objects.requireNonNullElse(evaluate(property), ""));
            }
        });
        return values;
    }

    public ZoneId zone() {
        String zone = required(Properties.ZONE);
        try {
            return ZoneId.of(zone.strip());
        } catch (DateTimeException e) {
            throw new SetupException("Time Zone [" + zone + "] is not an id such as UTC or Europe/Oslo");
        }
    }

    public Load.BadRecords badRecords() {
        return is(Properties.BAD_RECORDS, "reject") ? Load.BadRecords.REJECT : Load.BadRecords.FAIL;
    }

    /** A whole number within limits. */
    public int number(PropertyDescriptor property, int min, int max) {
        try {
            return (int) Numbers.toLong(required(property), min, max);
        } catch (InvalidValueException e) {
            throw new SetupException("Property [" + property.getName() + "]: " + e.reason());
        }
    }

    /** The fields of the reader's schema; none if it takes content to know them. */
    public List<RecordField> declaredFields(ComponentLog log) {
        try (RecordReader reader = service(Properties.READER, RecordReaderFactory.class)
                .createRecordReader(attributes, new ByteArrayInputStream(new byte[0]), 0, log)) {
            return reader.getSchema().getFields();
        } catch (IOException | MalformedRecordException | SchemaNotFoundException | RuntimeException e) {
            log.debug("The reader has no schema without content", e);
            return List.of();
        }
    }

    public Duration duration(PropertyDescriptor property) {
        return context.getProperty(property).asDuration();
    }

    <T extends ControllerService> T service(PropertyDescriptor property, Class<T> type) {
        return context.getProperty(property).asControllerService(type);
    }

    /** Borrows a connection from the pool. */
    Dialect connect() throws SQLException {
        Dialect.Limits limits =
                new Dialect.Limits(duration(Properties.STATEMENT_TIMEOUT), duration(Properties.LOCK_TIMEOUT));
        try {
            return Dialect.open(service(Properties.POOL, DBCPService.class).getConnection(attributes), limits);
        } catch (ProcessException e) {
            if (e.getCause() instanceof SQLException cause) {
                throw SqlFailures.withoutPassword(cause);
            }
            throw e;
        }
    }

    private @Nullable String evaluate(PropertyDescriptor property) {
        PropertyValue value = context.getProperty(property);
        return (property.isExpressionLanguageSupported() ? value.evaluateAttributeExpressions(attributes) : value)
                .getValue();
    }
}
