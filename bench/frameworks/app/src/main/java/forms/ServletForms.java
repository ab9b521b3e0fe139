package forms;

import static forms.Forms.here;
import static org.springframework.web.servlet.function.ServerResponse.ok;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.*;
import java.io.IOException;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.*;
import org.springframework.context.annotation.*;
import org.springframework.web.servlet.function.*;

@Configuration
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
public class ServletForms {
  @WebServlet(urlPatterns = {"/export", "/exports/*"})
  public static class Export extends HttpServlet {
    @Override protected void doGet(HttpServletRequest in, HttpServletResponse out) throws IOException { out.getWriter().print(here()); }
    @Override protected void doPost(HttpServletRequest in, HttpServletResponse out) throws IOException { out.getWriter().print(here()); }
  }

  public static class Legacy extends HttpServlet {
    @Override protected void service(HttpServletRequest in, HttpServletResponse out) throws IOException { out.getWriter().print(here()); }
  }

  public static class Probe extends HttpServlet {
    @Override protected void doGet(HttpServletRequest in, HttpServletResponse out) throws IOException { out.getWriter().print(here()); }
  }

  @Bean
  ServletRegistrationBean<Legacy> legacy() {
    var registration = new ServletRegistrationBean<>(new Legacy(), "*.do");
    registration.addUrlMappings("/legacy/*");
    return registration;
  }

  @Bean
  ServletContextInitializer probe() {
    return context -> context.addServlet("probes", Probe.class).addMapping("/probe");
  }

  @Bean
  RouterFunction<ServerResponse> carts() {
    return RouterFunctions.route()
        .GET("/carts", request -> ok().body(here()))
        .path("/carts/{id}", cart -> cart.DELETE(this::empty))
        .build();
  }

  ServerResponse empty(ServerRequest request) { return ok().body(here()); }
}
