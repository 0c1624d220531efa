package org.nifitpcdi.format;

import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.nifi.annotation.lifecycle.OnEnabled;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.PropertyValue;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.controller.ConfigurationContext;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.nifitpcdi.record.RowReader;

/**
 * Turns a reader's properties into a parsed format, once for each distinct set of values that Expression Language
 * gives, so that a small FlowFile costs little.
 *
 * @param <F> the parsed format, which concurrent tasks share
 */
public abstract class AbstractReaderService<F> extends AbstractControllerService implements RecordReaderFactory {
    private final BoundedCache<Settings, F> formats = new BoundedCache<>();
    private volatile Map<PropertyDescriptor, PropertyValue> properties = Map.of();

    AbstractReaderService() {}

    /** Parses the settings, or throws an {@link IllegalArgumentException} that names the property at fault. */
    abstract F parse(Settings settings);

    abstract RowReader open(F format, InputStream in)
            throws IOException, MalformedRecordException, SchemaNotFoundException;

    @OnEnabled
    public void storeProperties(ConfigurationContext context) {
        properties = values(context, context.getProperties().keySet());
    }

    @Override
    public RecordReader createRecordReader(
            Map<String, String> variables, InputStream in, long inputLength, ComponentLog logger)
            throws IOException, MalformedRecordException, SchemaNotFoundException {
        F format;
        try {
            format = formats.get(Settings.evaluate(properties, variables), this::parse);
        } catch (IllegalArgumentException e) {
            throw new MalformedRecordException(e.getMessage());
        }
        return open(format, in);
    }

    @Override
    protected Collection<ValidationResult> customValidate(ValidationContext context) {
        Map<PropertyDescriptor, PropertyValue> values =
                values(context, context.getProperties().keySet());
        boolean dependsOnFlowFile = values.entrySet().stream()
                .anyMatch(entry -> entry.getValue().isExpressionLanguagePresent()
                        && context.isDependencySatisfied(entry.getKey(), this::getPropertyDescriptor));
        try {
            if (!dependsOnFlowFile) {
                parse(Settings.evaluate(values, Map.of()));
            }
            return List.of();
        } catch (IllegalArgumentException e) {
            return List.of(new ValidationResult.Builder()
                    .subject("Configuration")
                    .valid(false)
                    .explanation(e.getMessage())
                    .build());
        }
    }

    private Map<PropertyDescriptor, PropertyValue> values(PropertyContext context, Set<PropertyDescriptor> set) {
        Map<PropertyDescriptor, PropertyValue> values = new HashMap<>();
        Stream.concat(getPropertyDescriptors().stream(), set.stream())
                .forEach(property -> values.put(property, context.getProperty(property)));
        return values;
    }
}
