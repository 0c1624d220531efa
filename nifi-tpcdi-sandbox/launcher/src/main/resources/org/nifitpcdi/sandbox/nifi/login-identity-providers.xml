<loginIdentityProviders>
  <provider>
    <identifier>single-user</identifier>
    <class>org.nifitpcdi.login.SingleUserLogin</class>
    <property name="Username">@username@</property>
    <property name="Password">@password@</property>
  </provider>
</loginIdentityProviders>
