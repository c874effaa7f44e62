// Block RAM with one port to write and one to read. Data follows `read` by one cycle, then holds.
// No user looks at a word read in the cycle that writes it.
module ram #(
    parameter WIDTH = 8,
    parameter DEPTH = 256
) (
    input  wire                     clk,
    input  wire                     write,
    input  wire [$clog2(DEPTH)-1:0] write_address,
    input  wire [WIDTH-1:0]         write_data,
    input  wire                     read,
    input  wire [$clog2(DEPTH)-1:0] read_address,
    output reg  [WIDTH-1:0]         read_data
);
    (* no_rw_check, ram_style = "block" *) reg [WIDTH-1:0] words[0:DEPTH-1];

    always @(posedge clk) begin
        if (read) read_data <= words[read_address];
        if (write) words[write_address] <= write_data;
    end
endmodule
