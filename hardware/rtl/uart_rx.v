// Receives 8 data bits, no parity, 1 stop bit. A byte without its stop bit is dropped.
module uart_rx #(
    parameter CLOCKS_PER_BIT = 434  // at least 4
) (
    input  wire       clk,
    input  wire       rst,
    input  wire       rx,
    output reg        valid,
    output reg  [7:0] data
);
    localparam WIDTH = $clog2(CLOCKS_PER_BIT);
    localparam [31:0] WHOLE_BIT = CLOCKS_PER_BIT - 1, HALF_BIT = CLOCKS_PER_BIT / 2 - 1;

    reg [2:0]       samples;  // two against metastability, and one to see an edge
    reg [WIDTH-1:0] delay;
    reg [3:0]       bits_left;
    wire            line = samples[1];

    always @(posedge clk) begin
        samples <= {samples[1:0], rx};
        valid   <= 0;
        if (rst) begin
            bits_left <= 0;
        end else if (bits_left == 0) begin
            delay <= HALF_BIT[WIDTH-1:0];
            if (samples[2] && !line) bits_left <= 10;
        end else if (delay != 0) begin
            delay <= delay - 1'b1;
        end else begin
            delay     <= WHOLE_BIT[WIDTH-1:0];
            bits_left <= bits_left - 1'b1;
            if (bits_left == 10 && line) bits_left <= 0;  // a glitch, not a start bit
            else if (bits_left == 1) valid <= line;
            else data <= {line, data[7:1]};
        end
    end
endmodule
