package org.nifitpcdi.format;

import static org.nifitpcdi.format.ReaderProperties.choice;
import static org.nifitpcdi.format.ReaderProperties.text;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.nifi.annotation.behavior.DynamicProperty;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.expression.ExpressionLanguageScope;
import org.apache.nifi.serialization.MalformedRecordException;
import org.nifitpcdi.record.RowReader;

@Tags({"xml", "change", "cdc", "flatten", "record", "reader", "parse"})
@CapabilityDescription("Reads an XML document of changes as flat records of text. It tells a value that is absent from"
        + " one that is empty, and lists the empty ones in a field, so that a loader can keep the former and clear the"
        + " latter. Documents with a DTD are refused.")
@DynamicProperty(
        name = "The name of a field",
        value = "A path from the record element, such as Customer/Name or Customer/@id",
        expressionLanguageScope = ExpressionLanguageScope.FLOWFILE_ATTRIBUTES,
        description = "Adds a text field to the records.")
@SeeAlso({DelimitedReader.class, FixedWidthReader.class})
public final class XmlChangeReader extends AbstractReaderService<XmlFormat> {
    static final PropertyDescriptor RECORD_ELEMENT = text(
                    "Record Element",
                    "The path from below the root to the elements that are records, such as Body/Change. Namespaces are"
                            + " ignored. Unset: every child of the root.")
            .build();

    static final PropertyDescriptor REPEATING_ELEMENT = text(
                    "Repeating Element",
                    "The path from the record element to one that may occur many times. Each occurrence gives a record, in"
                            + " which the other fields repeat. With no occurrence there is still one record.")
            .build();

    static final PropertyDescriptor CLEARED_FIELDS_FIELD = text(
                    "Cleared Fields Field",
                    "The field that lists, comma-separated, the fields whose element or attribute is there but empty.")
            .required(true)
            .defaultValue("cleared_fields")
            .build();

    static final PropertyDescriptor RECORD_NUMBER_FIELD = text(
                    "Record Number Field",
                    "A field for the number of the record element in the document, from 1. Its repeats share the number.")
            .build();

    static final PropertyDescriptor UNMAPPED_CONTENT = choice(
                    "Unmapped Content",
                    "What to do with an element, attribute or text that no field maps.",
                    Unmatched.FAIL)
            .build();

    static final PropertyDescriptor CHARACTER_SET = text(
                    ReaderProperties.CHARACTER_SET.getName(),
                    "The encoding of a document that declares none or the wrong one. Unset: as declared, else UTF-8.")
            .build();

    private static final List<PropertyDescriptor> PROPERTIES = List.of(
            RECORD_ELEMENT,
            REPEATING_ELEMENT,
            CLEARED_FIELDS_FIELD,
            RECORD_NUMBER_FIELD,
            UNMAPPED_CONTENT,
            CHARACTER_SET);

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return PROPERTIES;
    }

    @Override
    protected PropertyDescriptor getSupportedDynamicPropertyDescriptor(String name) {
        return text(name, "The path from the record element to the value of field " + name + ".")
                .dynamic(true)
                .build();
    }

    @Override
    XmlFormat parse(Settings settings) {
        return new XmlFormat(settings);
    }

    @Override
    RowReader open(XmlFormat format, InputStream in) throws IOException, MalformedRecordException {
        return new XmlRowReader(new XmlCursor(in, format.charset), format);
    }
}
