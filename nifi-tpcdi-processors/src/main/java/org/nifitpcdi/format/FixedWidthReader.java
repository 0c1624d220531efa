package org.nifitpcdi.format;

import static org.nifitpcdi.format.ReaderProperties.flag;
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
import org.nifitpcdi.record.RowReader;

@Tags({"fixed", "width", "positional", "flat", "mainframe", "record", "reader", "parse"})
@CapabilityDescription("Reads text whose fields stand at fixed positions. A file may mix several record types, told"
        + " apart by one field; all of them share one schema. A line that is too short or too long, an unknown record"
        + " type and a value that does not fit its type are errors that give the line.")
@DynamicProperty(
        name = "A value of the Record Type Field",
        value = "The further fields of that record type, written as in Layout",
        expressionLanguageScope = ExpressionLanguageScope.FLOWFILE_ATTRIBUTES,
        description = "Declares one record type.")
@SeeAlso({DelimitedReader.class, XmlChangeReader.class})
public final class FixedWidthReader extends AbstractReaderService<FixedWidthFormat> {
    static final PropertyDescriptor LAYOUT = text(
                    "Layout",
                    "The fields that every line has, one on each line, as 'name start-end [type [format]]'. Positions"
                            + " count characters from 1 and include the end; 'start-' runs to the end of the line. The types"
                            + " are string (the default), int, long, decimal, double, boolean, date, time and timestamp.")
            .required(true)
            .build();

    static final PropertyDescriptor RECORD_TYPE_FIELD = text(
                    "Record Type Field",
                    "The field of the Layout that tells record types apart. Add a property for each of its values.")
            .build();

    static final PropertyDescriptor PAD_SHORT_LINES = flag(
                    "Pad Short Lines",
                    "Whether a line that ends early is read as if blanks followed. Set it for files whose trailing"
                            + " blanks were removed; a line that was cut off then goes unnoticed.")
            .build();

    private static final List<PropertyDescriptor> PROPERTIES = List.of(
            LAYOUT, RECORD_TYPE_FIELD, PAD_SHORT_LINES, ReaderProperties.LINES_TO_SKIP, ReaderProperties.CHARACTER_SET);

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return PROPERTIES;
    }

    @Override
    protected PropertyDescriptor getSupportedDynamicPropertyDescriptor(String name) {
        return text(name, "The further fields of record type " + name + ".")
                .dynamic(true)
                .build();
    }

    @Override
    FixedWidthFormat parse(Settings settings) {
        return new FixedWidthFormat(settings);
    }

    @Override
    RowReader open(FixedWidthFormat format, InputStream in) throws IOException {
        return new FixedWidthRowReader(new TextRows(in, format.syntax), format);
    }
}
