<authorizers>
  <authorizer>
    <identifier>single-user</identifier>
    <class>org.nifitpcdi.login.SingleUserAuthorizer</class>
    <property name="Username">@username@</property>
  </authorizer>
</authorizers>
