package org.nifitpcdi.format;

import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.nifi.components.DescribedValue;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.PropertyValue;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Numbers;

/** A reader's property values for one FlowFile. An empty value counts as unset, except in a dynamic property. */
record Settings(Map<PropertyDescriptor, String> values) {
    static Settings evaluate(
            Map<PropertyDescriptor, PropertyValue> properties, @Nullable Map<String, String> variables) {
        Map<String, String> attributes = variables == null ? Map.of() : variables;
        Map<PropertyDescriptor, String> values = new HashMap<>();
        properties.forEach((property, value) -> {
            String text = property.isExpressionLanguageSupported()
                    ? value.evaluateAttributeExpressions(attributes).getValue()
                    : value.getValue();
            if (text != null && (property.isDynamic() || !text.isEmpty())) {
                values.put(property, text);
            }
        });
        return new Settings(values);
    }

    @Nullable
    String optional(PropertyDescriptor property) {
        return values.get(property);
    }

    String required(PropertyDescriptor property) {
        String value = values.get(property);
        if (value == null) {
            throw invalid(property, "is empty: set it, or the attribute that it refers to");
        }
        return value;
    }

    boolean flag(PropertyDescriptor property) {
        return Boolean.parseBoolean(values.get(property));
    }

    boolean is(PropertyDescriptor property, DescribedValue choice) {
        return choice.getValue().equals(values.get(property));
    }

    int count(PropertyDescriptor property) {
        try {
            return (int) Numbers.toLong(required(property), 0, Integer.MAX_VALUE);
        } catch (InvalidValueException e) {
            throw invalid(property, e.reason());
        }
    }

    Charset charset(PropertyDescriptor property) {
        String name = required(property);
        try {
            return Charset.forName(name.strip());
        } catch (IllegalArgumentException e) {
            throw invalid(property, "[" + name + "] is not known: use a name such as UTF-8 or windows-1252");
        }
    }

    /** The dynamic properties, sorted by name because NiFi does not keep their order. */
    SortedMap<String, String> dynamic() {
        SortedMap<String, String> dynamic = new TreeMap<>();
        values.forEach((property, value) -> {
            if (property.isDynamic()) {
                dynamic.put(property.getName(), value);
            }
        });
        return dynamic;
    }

    static IllegalArgumentException invalid(PropertyDescriptor property, String problem) {
        return new IllegalArgumentException(property.getName() + " " + problem);
    }
}
