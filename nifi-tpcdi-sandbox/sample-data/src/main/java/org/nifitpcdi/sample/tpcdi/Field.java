package org.nifitpcdi.sample.tpcdi;

import java.util.List;

/**
 * A field of a customer or an account, under its name in CustomerMgmt.xml. A value is text, where empty means none,
 * or a {@link Phone}.
 */
enum Field {
    C_TAX_ID,
    C_GNDR,
    C_TIER,
    C_DOB,
    C_L_NAME,
    C_F_NAME,
    C_M_NAME,
    C_ADLINE1,
    C_ADLINE2,
    C_ZIPCODE,
    C_CITY,
    C_STATE_PROV,
    C_CTRY,
    C_PRIM_EMAIL,
    C_ALT_EMAIL,
    C_PHONE_1,
    C_PHONE_2,
    C_PHONE_3,
    C_LCL_TX_ID,
    C_NAT_TX_ID,
    C_ST_ID,
    CA_TAX_ST,
    CA_B_ID,
    CA_NAME,
    CA_ST_ID;

    static final List<Field> PHONES = List.of(C_PHONE_1, C_PHONE_2, C_PHONE_3);
}
