package forms;

import static forms.Forms.here;

import jakarta.ws.rs.*;
import java.lang.annotation.*;
import org.glassfish.jersey.server.ResourceConfig;
import org.springframework.stereotype.Component;

@Component
@ApplicationPath("rest")
public class JerseyForms extends ResourceConfig {
  public JerseyForms() {
    registerClasses(Books.class, Loans.class);
  }

  @Retention(RetentionPolicy.RUNTIME)
  @HttpMethod("LOCK")
  public @interface Lock {}

  @Path("books")
  public static class Books {
    @GET public String list() { return here(); }
    @GET @Path("{ id : \\d+ }") public String byNumber() { return here(); }
    @GET @Path("{title}") public String byTitle() { return here(); }
    @GET @Path("/new") public String newest() { return here(); }
    @Lock @Path("{title}") public String lock() { return here(); }
    @PUT @Path("covers/{path: .+}") public String cover() { return here(); }
    @Path("{id}/reviews") public Reviews reviews() { return new Reviews(); }
  }

  public static class Reviews {
    @POST public String add() { return here(); }
    @DELETE @Path("{review}") public String remove() { return here(); }
  }

  @Path("/loans")
  public interface LoanApi {
    @POST @Path("{id}/renew") String renew();
  }

  public static class Loans implements LoanApi {
    @Override public String renew() { return here(); }
  }
}
